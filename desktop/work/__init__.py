"""Everything slow, and the threads that do it. Nothing here touches a widget."""
