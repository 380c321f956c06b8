extends Area2D

@export_file("*.tscn") var next_scene: String
@export var spawn := "Spawns/Entrance"


func _ready() -> void:
	body_entered.connect(func(_body: Node2D) -> void: Travel.go(next_scene, spawn))
