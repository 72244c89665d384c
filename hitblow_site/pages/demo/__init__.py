"""The sample data of `hitblow demo`. The engine plays every game, and the site's own code stores it."""
