"""The drawings of the cards, as code that writes plain SVG paths."""
