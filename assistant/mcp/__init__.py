"""The MCP server. Only `server` and `transports` import the SDK, which is an extra."""
