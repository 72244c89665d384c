"""Work that no request waits for: the ticker, the heartbeat, and the threads that blocking work runs on."""
