"""The library of themed ladders: browsing it, and teaching, printing or assigning from it."""
