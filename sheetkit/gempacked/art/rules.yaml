# The rules of GemPacked Cards, as the aid and the rulebook print them. A blank line parts paragraphs.
# After a change, run `python -m testkit.printed_words`, and translate what is new.

idea: >
  2 to 5 players take turns to trade small things up into bigger ones. When the Pips run out, the cards that
  you hold are your score.

lexicon: >
  Geminos are the little creatures. A Pip is a round token. Two Pips buy a Square, and two Squares buy a
  Diamond: both are cards, and worth points. The rainbow ones are wild.

  The grid is the cards on sale in the middle. The pile is the face-down Pips. The Pool is the Pips that have
  been paid, face up.

sorting: >
  Sort the cards and the Pips by their backs. Take the stars (the three kinds of sun) and the Rockets out of
  the decks.

set_up: >
  Lay out the Rockets, drawn at random, and the stars, price side up. Mix the gold-backed Pips face down, with
  any blue-backed ones; everyone takes 2.

  Shuffle the cards and deal the grid, face up. Replace action cards and surplus Diamonds, and shuffle them
  back. The Pool starts empty. The cutest player starts, and play goes clockwise.

# Each step's name, and then what to do.
turn: >
  Refresh

  If the grid shows enough Diamonds (see set-up), you may discard it and deal anew. Replace any action card
  without playing it.

  Draw

  Take 2 Pips from the pile, and lay them face up in front of you.

  Buy and sell

  As often as you like, in any order. Paid Pips go to the Pool, and paid or sold cards to the discards.

  Refill

  Fill the grid's gaps. An action card acts at once, and is replaced. If the deck runs out, shuffle the
  discards into a new one.

combinations: >
  Squares cost Pips. Diamonds cost the same colours in Squares.

  Sell a Square for Pips that would buy it, if the Pool has them. Only a wild Square can bring wild Pips.
  Diamonds are never sold.

  When you buy a plain colour, a wild stands in for any. Each ≠ is a different plain colour. A ? is any
  colour.

goals: >
  Buy these in your turn, like any other card, and turn them over. They are not replaced.

  Each Rocket shows its own price. A wild Pip may stand in for a Pip, and a wild Square for a Square. A
  Diamond must be the one shown.

rocket_price: >
  Its own Geminos, all at once. Wild Pips and Squares stand in.

actions: >
  They act only in a refill, and are then discarded. The next player goes first, and the others follow
  clockwise.

  The Chomet lies in its gap while each player discards a grid card beside it, if any is left.

  If an Asteroid deals the last Pip, every player has one more turn.

end: >
  When the last Pip is drawn, that player finishes the turn, and the others have one more. Most points wins; a
  tie goes to the most Pips left, then is shared.

  Advanced Play: add up 3 rounds, each started by the next player. The first player takes no Pip at set-up,
  the second 1, the others 2. In round 2, the first Pip of each draw stays face down. In round 3, all drawn
  Pips and cards from the grid do.

photo: >
  Spread out one player's cards so that a corner of each shows, and photograph them. Send the photo from the
  Score screen of sheetkit's web app, or give it to “sheetkit scan”. Plain cards, with no patterns in their
  corners, are counted by hand.

# The rulebook's example game.
first_turn: >
  At the table on page 1, player 1 draws 2 Pips, and now has:

left_over: >
  Pips that are left over stay for a later turn.

chain: >
  What one trade brings can pay for the next. This is one later turn of the same game:

scored_hand: >
  One player of the same game ends with these cards. Pips score nothing.

# The leaf that tests a printer.
flip_long: >
  Print both pages on one leaf, at actual size, flipped on the long edge.

flip_short: >
  Print both pages on one leaf, at actual size, flipped on the short edge.

measuring: >
  Measure the bar. If it is not {length} mm long, turn off Fit to page and print again.

  Then turn the leaf over.

against_the_light: >
  Hold this side towards you, against a light. The spot must show inside the ring. If it does not, the printer
  flips on the other edge: change {option} or the printer's setting.
