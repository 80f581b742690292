"""Works out what each seat sees, remembers and can infer."""
