"""The look of the cards, tokens, aid and rulebook."""
