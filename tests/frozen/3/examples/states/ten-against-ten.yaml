# title (de): Zehn gegen zehn
# title (en): Ten against ten
# A Risk battle between two equal forces.
attackers: 10
defenders: 10
