"""The Dig Sheet, the Roll Sheet and the rules aid."""
