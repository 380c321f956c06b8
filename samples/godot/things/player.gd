extends CharacterBody2D

@export var speed := 140.0


func _ready() -> void:
	if Travel.spawn:
		global_position = owner.get_node(Travel.spawn).global_position


func _physics_process(_delta: float) -> void:
	velocity = speed * Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	move_and_slide()
