package benchmarks

import "math"

const (
	solarMass   = 4 * math.Pi * math.Pi
	daysPerYear = 365.24
	timeStep    = 0.01
)

type body struct{ x, y, z, vx, vy, vz, mass float64 }

// newBody takes astronomical units, days and solar masses.
func newBody(x, y, z, vx, vy, vz, mass float64) body {
	return body{x, y, z, vx * daysPerYear, vy * daysPerYear, vz * daysPerYear, mass * solarMass}
}

// NBody moves the Sun and the four outer planets, and returns their energy.
func NBody(steps int) float64 {
	bodies := []body{
		newBody(0, 0, 0, 0, 0, 0, 1),
		newBody(4.841431442464721, -1.1603200440274284, -0.10362204447112311,
			0.001660076642744037, 0.007699011184197404, -6.90460016972063e-05, 0.0009547919384243266),
		newBody(8.34336671824458, 4.124798564124305, -0.4035234171143214,
			-0.002767425107268624, 0.004998528012349172, 2.3041729757376393e-05, 0.0002858859806661308),
		newBody(12.894369562139131, -15.111151401698631, -0.22330757889265573,
			0.002964601375647616, 0.0023784717395948095, -2.9658956854023756e-05, 4.366244043351563e-05),
		newBody(15.379697114850917, -25.919314609987964, 0.17925877295037118,
			0.0026806777249038932, 0.001628241700382423, -9.515922545197159e-05, 5.1513890204661145e-05),
	}
	sun := &bodies[0]
	for _, planet := range bodies[1:] {
		sun.vx -= planet.vx * planet.mass / solarMass
		sun.vy -= planet.vy * planet.mass / solarMass
		sun.vz -= planet.vz * planet.mass / solarMass
	}
	for range steps {
		advance(bodies)
	}
	return energy(bodies)
}

func advance(bodies []body) {
	for i := range bodies {
		a := &bodies[i]
		for j := i + 1; j < len(bodies); j++ {
			b := &bodies[j]
			dx, dy, dz := a.x-b.x, a.y-b.y, a.z-b.z
			squared := dx*dx + dy*dy + dz*dz
			pull := timeStep / (squared * math.Sqrt(squared))
			onA, onB := b.mass*pull, a.mass*pull
			a.vx -= dx * onA
			a.vy -= dy * onA
			a.vz -= dz * onA
			b.vx += dx * onB
			b.vy += dy * onB
			b.vz += dz * onB
		}
		a.x += timeStep * a.vx
		a.y += timeStep * a.vy
		a.z += timeStep * a.vz
	}
}

func energy(bodies []body) float64 {
	total := 0.0
	for i, a := range bodies {
		total += 0.5 * a.mass * (a.vx*a.vx + a.vy*a.vy + a.vz*a.vz)
		for _, b := range bodies[i+1:] {
			dx, dy, dz := a.x-b.x, a.y-b.y, a.z-b.z
			total -= a.mass * b.mass / math.Sqrt(dx*dx+dy*dy+dz*dz)
		}
	}
	return total
}
