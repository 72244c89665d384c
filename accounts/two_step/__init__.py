"""Two-step sign-in: allauth's authenticator app and recovery codes, on pages of our own."""
