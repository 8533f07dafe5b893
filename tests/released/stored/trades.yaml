# A turn of GemPacked. Try: sheetkit gempacked trades examples/trades.yaml
hand: [red_pip, blue_pip, wild_pip, orange_square, red_square]
grid: [purple_square, red_square, green_square, red_diamond, purple_diamond]
pool: [red_pip, yellow_pip, green_pip]
goals:
  - sun
  - nova
  - {card: rocket_9, recipe: [red_diamond, purple_square, yellow_pip]}
