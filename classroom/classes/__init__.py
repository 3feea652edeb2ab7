"""Classes and their pupils: enrolling, moving, merging, exporting and erasing them."""
