"""What plays a word once it has left the tree."""
