extends Node

## The path of the node at which the player comes into the next room.
var spawn := ""


func go(scene: String, spawn_path: String) -> void:
	spawn = spawn_path
	get_tree().change_scene_to_file.call_deferred(scene)
