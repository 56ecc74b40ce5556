"""Each adapter parses one platform in and renders replies out, and owns its escaping and limits."""
