// usage: routes.cjs RECIPE.js MAP.json ANSWERS.jsonl
// Holds the manual's recipe for npm's pathfinding against walkbake's answers to queries.txt.

const assert = require("node:assert");
const fs = require("node:fs");

const [recipe, mapText, answerText] = process.argv.slice(2).map((path) => fs.readFileSync(path, "utf8"));
const findRoute = new Function("PF", `${recipe}; return findRoute;`)(require("pathfinding"));
const map = JSON.parse(mapText);
const answers = answerText.trim().split("\n").map((line) => JSON.parse(line));
const queries = fs.readFileSync("queries.txt", "utf8").trim().split("\n");
assert.equal(answers.length, queries.length);

queries.forEach((query, i) => {
  const [x1, y1, x2, y2] = query.split(" ").map((cell, k) => cell * map.cell + map.stand[k % 2]);
  const route = findRoute(map, { x: x1, y: y1 }, { x: x2, y: y2 });
  assert.equal(route.length > 0, answers[i].found, query);
  const length = route.slice(1).reduce((sum, p, k) => sum + Math.hypot(p.x - route[k].x, p.y - route[k].y), 0);
  if (answers[i].found) assert(Math.abs(length / map.cell - answers[i].cost) < 1e-4, `${query}: ${length}`);
});
assert(answers.filter((answer) => answer.cost > 20).length > 10, "too few long routes to tell anything");
