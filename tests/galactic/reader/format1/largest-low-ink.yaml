game: galactic
sheet: SKAQDNNNNNNBHCHOQRSTNFNV6GOW7HPX4EP4U73J7LNPRTU56O7IIZJ2K3L4HHLPTX2CGKOT6W367D5Z723456QMMU5FNV6GOW7HL5BDFHJLNPRT7VX7Z367PYIZJ2KW27DHLPTX2CGKNUVWXYZ234567QR7ST7NH5NV6GOTXZ35BDFHJLNPQ45N6O7IIZJ2P23P34PXH7LNM3OBBFDJFNHRJVLZN5ADCHELGPITKXM3OBBFDJFNHRJVLZN5ADCHELGPITKXM3OBBFDJFNHRJVLZN5ADCHELGPITKXM3OBBFGEI637DDDXNEE7EEW7YYY53JBHZBGISJHEJETBGCMEYJQTBGCPW7YYY53JBHZBFX6GGHO2IJ6IJCGEMIYRRDCGEPW7YYY53JBHZBFX6GGHO2IJ6IJQUNHPPN7RRR3WSCPSCLP4MMO5UQT4QTW7YYY53JBHZBFX6GGHO2IJ6IJBUEQJFCJQTCJESBECIETJGQJAS5X6GGHO2IJ6IJN7RRR3WSCPSCAD2M3AWO
name: null

# 1-9 a round; L R T P a bonus dig; X an explosion; . dug; - not dug
# A B C D E F G H I J K L M N
marks: |
  - 8 2 2 2 2 2 - - - 1 - - -  | 1
  - 8 - 9 P - X X - - 1 - - L  | 2
  - 8 X 1 1 1 1 1 1 1 1 1 1 T  | 3
  - 8 X 1 - - - 1 X X 1 - 7 -  | 4
  X 8 - 1 - - - - - - 1 - - -  | 5
  X X X 1 - - - 1 L 1 1 1 1 1  | 6
  X X - 1 1 1 1 1 5 1 - - - 1  | 7
  - - - 1 - - 3 - - 5 5 - 9 1  | 8
  - - P 1 T T 3 T - 1 - - 9 1  | 9
  2 1 1 1 1 1 3 - - 1 1 1 1 1  | 10
  2 6 - 1 - - 3 - - - L - X -  | 11
  2 - - 1 - - 3 4 4 4 4 4 X -  | 12
  2 P P - 4 4 4 4 4 8 8 8 8 8  | 13
  2 - - - - - - L - - L - - -  | 14

rolls: [[1, 1], [1, 3], [2, 6], [6, 3], [3, 5], [2, 5], [1, 5], [6, 2], [4, 6]]  # blue, white; null where not known
tracks:  # circles outlined
  rhodium: 7
  titanium: 7
  platinum: 7
  gold: 6
  diamond: 7
  stellarite: 6
  space_pearl: 4
  nebulite: 3
  crescentite: 5
  linearite: 3
  boulderite: 3
  lithium: 5
  explodium: 8
  uranium: 8
getterite: [1, 2, 6, 2, 6]
pearl_choice: gold
gold_purchase: uranium
uranium_used: 5
accepted: false
