"""The catalogue of figures and claims, and how they are found, cited and verified."""
