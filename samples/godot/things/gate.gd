extends StaticBody2D

@onready var bars: CollisionShape2D = $Bars


func open(_body: Node2D) -> void:
	bars.set_deferred("disabled", true)
	hide()
