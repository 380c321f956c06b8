events:
  door: {x: 1, y: 2, width: 2, type: warp, actions: [go, {deep: 1}]}
