public final class NBody {
    private static final double SOLAR_MASS = 4 * Math.PI * Math.PI;
    private static final double DAYS_PER_YEAR = 365.24;
    private static final double TIME_STEP = 0.01;

    private static final class Body {
        double x, y, z, vx, vy, vz;
        final double mass;

        /** Takes astronomical units, days and solar masses. */
        Body(double x, double y, double z, double vx, double vy, double vz, double mass) {
            this.x = x;
            this.y = y;
            this.z = z;
            this.vx = vx * DAYS_PER_YEAR;
            this.vy = vy * DAYS_PER_YEAR;
            this.vz = vz * DAYS_PER_YEAR;
            this.mass = mass * SOLAR_MASS;
        }
    }

    /** Moves the Sun and the four outer planets, and returns their energy. */
    public static double run(int steps) {
        Body[] bodies = {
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
        for (int i = 1; i < bodies.length; i++) {
            Body planet = bodies[i];
            sun.vx -= planet.vx * planet.mass / SOLAR_MASS;
            sun.vy -= planet.vy * planet.mass / SOLAR_MASS;
            sun.vz -= planet.vz * planet.mass / SOLAR_MASS;
        }
        for (int step = 0; step < steps; step++) {
            advance(bodies);
        }
        return energy(bodies);
    }

    private static void advance(Body[] bodies) {
        for (int i = 0; i < bodies.length; i++) {
            Body a = bodies[i];
            for (int j = i + 1; j < bodies.length; j++) {
                Body b = bodies[j];
                double dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
                double squared = dx * dx + dy * dy + dz * dz;
                double pull = TIME_STEP / (squared * Math.sqrt(squared));
                double onA = b.mass * pull, onB = a.mass * pull;
                a.vx -= dx * onA;
                a.vy -= dy * onA;
                a.vz -= dz * onA;
                b.vx += dx * onB;
                b.vy += dy * onB;
                b.vz += dz * onB;
            }
            a.x += TIME_STEP * a.vx;
            a.y += TIME_STEP * a.vy;
            a.z += TIME_STEP * a.vz;
        }
    }

    private static double energy(Body[] bodies) {
        double total = 0;
        for (int i = 0; i < bodies.length; i++) {
            Body a = bodies[i];
            total += 0.5 * a.mass * (a.vx * a.vx + a.vy * a.vy + a.vz * a.vz);
            for (int j = i + 1; j < bodies.length; j++) {
                Body b = bodies[j];
                double dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
                total -= a.mass * b.mass / Math.sqrt(dx * dx + dy * dy + dz * dz);
            }
        }
        return total;
    }
}
