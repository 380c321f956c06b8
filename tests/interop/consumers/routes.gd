extends SceneTree

# With the manual's recipe appended, prints the length in cells of the route for each line of queries.txt.
func _init():
	var file = File.new()
	file.open("map.json", File.READ)
	var map = parse_json(file.get_as_text())
	var astar = load_grid("map.json")
	file.open("queries.txt", File.READ)
	for line in file.get_as_text().split("\n", false):
		var q = line.split_floats(" ")
		var route = astar.get_point_path(int(q[1] * map.columns + q[0]), int(q[3] * map.columns + q[2]))
		var length = 0.0 if route.size() > 0 else -map.cell
		for i in range(1, route.size()):
			length += route[i].distance_to(route[i - 1])
		print("length ", length / map.cell)
	quit()

