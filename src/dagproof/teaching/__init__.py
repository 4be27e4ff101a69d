"""For a course: handouts with worked solutions, and fresh exercises."""
