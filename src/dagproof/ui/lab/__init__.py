"""The clickable lab: a page that holds no logic, and a server on loopback that asks the engine."""
