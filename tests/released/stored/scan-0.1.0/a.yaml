game: galactic
sheet: SKAQB7MSWNPQAANKAZ6OUAK42PW2OEDBQZPHNRM3PDS2ZLJP6HKB4U24PND7HAWJNUT3DRJL7DXHMUD5BT65JQBOXSABI4KFSZCVOUDZMZLXSVOUOESWBO2OSKYGQN4FJKETKETKESQSRDJESVCJIRRDCLUMYS7CFM6EXSTDLUIXDBX2IG3ZA3ZHDNOQ3THCLRC7AG7SDBEWJESJEUXEKIUJEAWCTJXF
name: null

# 1-9 a round; L R T P a bonus dig; X an explosion; . dug; - not dug
# A B C D E F G H I J
marks: |
  - - - 7 8 8 - - - -  | 1
  - L 7 7 - X - 3 8 -  | 2
  - - 9 7 7 X 3 X X 5  | 3
  9 9 9 - - X X 3 2 1  | 4
  9 - - - - - X 5 1 1  | 5
  L L 6 6 6 - - 1 1 3  | 6
  - - - - 6 6 2 2 2 2  | 7
  - - - - L 5 L 4 5 -  | 8
  - - - - - - - 4 4 -  | 9
  - - - - - 8 4 4 - -  | 10

rolls: [[2, 5], [1, 3], [1, 4], [4, 4], [6, 4], [2, 1], [4, 1], [4, 4], [5, 1]]  # blue, white; null where not known
tracks:  # circles outlined
  rhodium: 4
  titanium: 3
  platinum: 3
  gold: 6
  diamond: 3
  stellarite: 4
  space_pearl: 0
  nebulite: 2
  crescentite: 1
  linearite: 2
  boulderite: 2
  lithium: 5
  explodium: 3
  uranium: 1
getterite: [4, 2, 5]
pearl_choice: null
gold_purchase: stellarite
uranium_used: 0
accepted: false

# Read from a photo, so any character may be misread, and a doubt accuses nobody.
# For each doubt, look at the paper. Correct the record, or say yes here if it is right.
checked: {}
# photo e85a409994bf, reading 005ba49145d2: by these, a later scan knows this record
