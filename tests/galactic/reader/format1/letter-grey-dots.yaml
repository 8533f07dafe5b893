game: galactic
sheet: SKAQN5WVCLYQAA5KBHDFBUAHHSYJYOQV7ZT74QSPNLLKV7M44PF26GZY7UTNUO7LBNS2ZPXTWNMPSUGLXBFMUAKZH2IBCYKHDVOUIF2JY2JVC5SWIXTOQ2DGUSJSMR4FJKETKETKESQSRDJESVCJIRRDCLUMYS7CFM6GTYQY25BF4G3ZA36IEL4I3ZGG25IS4GIRPYKLRFSJESJFF4SSLRESQXXHCYA
name: null

# 1-9 a round; L R T P a bonus dig; X an explosion; . dug; - not dug
# A B C D E F G H I J
marks: |
  - - . . - . . - - -  | 1
  - - . . . . - . . -  | 2
  - . - - . - . . - -  | 3
  - . . . . X X - - -  | 4
  - . - . X X . . . .  | 5
  . . - L . . - - . .  | 6
  - - . . - . . - - -  | 7
  - - . - . . - - - -  | 8
  - . . . . - - - - -  | 9
  - - - . - - - - - -  | 10

rolls: [[1, 1], [1, 3], [2, 6], [6, 3], [3, 5], [2, 5], [1, 5], [6, 2], [4, 6]]  # blue, white; null where not known
tracks:  # circles outlined
  rhodium: 5
  titanium: 2
  platinum: 1
  gold: 4
  diamond: 1
  stellarite: 6
  space_pearl: 0
  nebulite: 1
  crescentite: 2
  linearite: 1
  boulderite: 2
  lithium: 3
  explodium: 2
  uranium: 2
getterite: [6, 2]
pearl_choice: null
gold_purchase: null
uranium_used: 0
accepted: false
