"""What a board does by itself: it rests, and shows the time left on its lights."""
