package stats

import "math"

// AlphaPerLook is the error rate that each of several intervals may have, if they
// come from one growing sample and all must hold but for Alpha. Neighbouring looks
// share most of their data, so they cost less than Alpha/looks. The exponent errs on
// the safe side; the simulations of package gate show it.
func AlphaPerLook(looks int) float64 { return Alpha / math.Pow(float64(looks), 2.0/3) }

// HalfWidthAt is HalfWidth for another error rate than Alpha.
func (e Estimate) HalfWidthAt(alpha float64) float64 {
	return -e.StdErr * studentsT(e.DF).Quantile(alpha/2)
}
