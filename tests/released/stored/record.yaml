# A finished sheet, as typed. Score it with: sheetkit score examples/record.yaml
game: galactic
sheet: SKAQBCZ2PJFAAANKAWS6AAOMZFR6TBBY4ZYPY25J4WNXZNT66IXJRW45MX6PFH5UHMTBUWSKNWYTN7EQFP6DNEAFCYEBKQOVKFWUPFTVKRLHCNG6NVLSWKKSR2PWIF4FJKETKETKESQSRDJESVCJIRRDCLUMYS7CFM6II25IS6GXQGXUGXYIXYRWXIN4TRFYMRC7QUXCLESJESLFCSFCJAEF7KB6C
name: "North seat"

# 1-9 a round; L R T P a bonus dig; X an explosion; . dug; - not dug
# A B C D E F G H I J
marks: |
  - - - - - 6 - - - -  | 1
  - - - - - 6 6 6 6 -  | 2
  - - - - - 5 - - - -  | 3
  - 8 8 8 8 5 4 4 - -  | 4
  - - - 2 - 5 4 4 - -  | 5
  - X X 2 - 3 3 L - -  | 6
  1 1 1 2 - 3 - 5 5 -  | 7
  1 X 1 2 2 3 3 9 9 -  | 8
  - X - 7 - 7 9 9 9 -  | 9
  - - - 7 7 7 - - - -  | 10

rolls: [[3, 2], [1, 5], [3, 1], [2, 1], [1, 6], [5, 2], [4, 5], [1, 1], [4, 6]]  # blue, white; null where not known
tracks:  # circles outlined
  rhodium: 1
  titanium: 2
  platinum: 4
  gold: 7
  diamond: 4
  stellarite: 1
  space_pearl: 3
  nebulite: 2
  crescentite: 3
  linearite: 2
  boulderite: 0
  lithium: 3
  explodium: 2
  uranium: 2
getterite: [3, 4]
pearl_choice: gold
gold_purchase: stellarite
uranium_used: 1
