"""The Model Context Protocol server, for coding agents: the only code that knows the `mcp` SDK."""
