# A Risk battle between two equal forces.
attackers: 10
defenders: 10
