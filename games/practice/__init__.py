"""Games with nothing at stake, for anyone: solo, digit practice and duels against the CPU."""
