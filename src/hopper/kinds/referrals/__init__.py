"""Which committees a bill was sent to, and which committee a name means."""
