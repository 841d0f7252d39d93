using System;

public static class NBody
{
    const double SolarMass = 4 * Math.PI * Math.PI;
    const double DaysPerYear = 365.24;
    const double TimeStep = 0.01;

    sealed class Body
    {
        public double X, Y, Z, Vx, Vy, Vz;
        public readonly double Mass;

        /// <summary>Takes astronomical units, days and solar masses.</summary>
        public Body(double x, double y, double z, double vx, double vy, double vz, double mass)
        {
            X = x;
            Y = y;
            Z = z;
            Vx = vx * DaysPerYear;
            Vy = vy * DaysPerYear;
            Vz = vz * DaysPerYear;
            Mass = mass * SolarMass;
        }
    }

    /// <summary>Moves the Sun and the four outer planets, and returns their energy.</summary>
    public static double Run(int steps)
    {
        Body[] bodies =
        {
            new Body(0, 0, 0, 0, 0, 0, 1),
            new Body(4.841431442464721, -1.1603200440274284, -0.10362204447112311,
                0.001660076642744037, 0.007699011184197404, -6.90460016972063e-05, 0.0009547919384243266),
            new Body(8.34336671824458, 4.124798564124305, -0.4035234171143214,
                -0.002767425107268624, 0.004998528012349172, 2.3041729757376393e-05, 0.0002858859806661308),
            new Body(12.894369562139131, -15.111151401698631, -0.22330757889265573,
                0.002964601375647616, 0.0023784717395948095, -2.9658956854023756e-05, 4.366244043351563e-05),
            new Body(15.379697114850917, -25.919314609987964, 0.17925877295037118,
                0.0026806777249038932, 0.001628241700382423, -9.515922545197159e-05, 5.1513890204661145e-05),
        };
        Body sun = bodies[0];
        for (int i = 1; i < bodies.Length; i++)
        {
            Body planet = bodies[i];
            sun.Vx -= planet.Vx * planet.Mass / SolarMass;
            sun.Vy -= planet.Vy * planet.Mass / SolarMass;
            sun.Vz -= planet.Vz * planet.Mass / SolarMass;
        }
        for (int step = 0; step < steps; step++)
        {
            Advance(bodies);
        }
        return Energy(bodies);
    }

    static void Advance(Body[] bodies)
    {
        for (int i = 0; i < bodies.Length; i++)
        {
            Body a = bodies[i];
            for (int j = i + 1; j < bodies.Length; j++)
            {
                Body b = bodies[j];
                double dx = a.X - b.X, dy = a.Y - b.Y, dz = a.Z - b.Z;
                double squared = dx * dx + dy * dy + dz * dz;
                double pull = TimeStep / (squared * Math.Sqrt(squared));
                double onA = b.Mass * pull, onB = a.Mass * pull;
                a.Vx -= dx * onA;
                a.Vy -= dy * onA;
                a.Vz -= dz * onA;
                b.Vx += dx * onB;
                b.Vy += dy * onB;
                b.Vz += dz * onB;
            }
            a.X += TimeStep * a.Vx;
            a.Y += TimeStep * a.Vy;
            a.Z += TimeStep * a.Vz;
        }
    }

    static double Energy(Body[] bodies)
    {
        double total = 0;
        for (int i = 0; i < bodies.Length; i++)
        {
            Body a = bodies[i];
            total += 0.5 * a.Mass * (a.Vx * a.Vx + a.Vy * a.Vy + a.Vz * a.Vz);
            for (int j = i + 1; j < bodies.Length; j++)
            {
                Body b = bodies[j];
                double dx = a.X - b.X, dy = a.Y - b.Y, dz = a.Z - b.Z;
                total -= a.Mass * b.Mass / Math.Sqrt(dx * dx + dy * dy + dz * dz);
            }
        }
        return total;
    }
}
