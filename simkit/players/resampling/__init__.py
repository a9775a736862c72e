"""A world that a seat cannot tell from the real one: all that it cannot know is drawn afresh."""
