"""Works out where cards lie, and which gesture makes which move."""
