game: galactic
sheet: SKAQB5WVCLYQAANKAZVVAD2SL6GXKACVWLQ6LGPVVN6POUTD7E72GNSLNDH5BP7T53RXNVKZ2OPYGMHPDOX2IAO6I2EBIQIHCFKVKHCZETLEKNE4IF3GTGDCWCI2ZN4FJKETKETKESQSRDJESVCJIRRDCLUMYS7CFM6GTYQY25BF4G3ZA36IEL4I3ZGG25IS4GIRPYKLRFSJESJFF4SSLRESRTOPKQQ
name: null

# 1-9 a round; L R T P a bonus dig; X an explosion; . dug; - not dug
# A B C D E F G H I J
marks: |
  - - - - - 6 6 - - -  | 1
  - 3 - - - 6 6 - 7 -  | 2
  - X X X X X - - 7 9  | 3
  - 1 - X - X 7 7 7 9  | 4
  1 1 - 4 - - - - - 9  | 5
  - 1 - 4 - - - - 9 9  | 6
  3 2 - 4 4 4 8 8 8 -  | 7
  - 2 2 - 5 - - - 8 -  | 8
  - - 2 3 5 5 5 - 8 -  | 9
  - - - 3 - L 5 - - -  | 10

rolls: [[2, 5], [1, 3], [1, 4], [4, 4], [6, 4], [2, 1], [4, 1], [4, 4], [5, 1]]  # blue, white; null where not known
tracks:  # circles outlined
  rhodium: 2
  titanium: 2
  platinum: 2
  gold: 4
  diamond: 2
  stellarite: 3
  space_pearl: 4
  nebulite: 2
  crescentite: 2
  linearite: 1
  boulderite: 1
  lithium: 2
  explodium: 3
  uranium: 3
getterite: [5, 4]
pearl_choice: gold
gold_purchase: null
uranium_used: 0
accepted: false
