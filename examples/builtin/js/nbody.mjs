const SOLAR_MASS = 4 * Math.PI * Math.PI;
const DAYS_PER_YEAR = 365.24;
const TIME_STEP = 0.01;

class Body {
  /**
   * Takes astronomical units, days and solar masses.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   * @param {number} vx
   * @param {number} vy
   * @param {number} vz
   * @param {number} mass
   */
  constructor(x, y, z, vx, vy, vz, mass) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.vx = vx * DAYS_PER_YEAR;
    this.vy = vy * DAYS_PER_YEAR;
    this.vz = vz * DAYS_PER_YEAR;
    this.mass = mass * SOLAR_MASS;
  }
}

/**
 * Moves the Sun and the four outer planets, and returns their energy.
 * @param {number} steps
 * @returns {number}
 */
export function nBody(steps) {
  const bodies = [
    new Body(0, 0, 0, 0, 0, 0, 1),
    new Body(4.841431442464721, -1.1603200440274284, -0.10362204447112311,
      0.001660076642744037, 0.007699011184197404, -6.90460016972063e-05, 0.0009547919384243266),
    new Body(8.34336671824458, 4.124798564124305, -0.4035234171143214,
      -0.002767425107268624, 0.004998528012349172, 2.3041729757376393e-05, 0.0002858859806661308),
    new Body(12.894369562139131, -15.111151401698631, -0.22330757889265573,
      0.002964601375647616, 0.0023784717395948095, -2.9658956854023756e-05, 4.366244043351563e-05),
    new Body(15.379697114850917, -25.919314609987964, 0.17925877295037118,
      0.0026806777249038932, 0.001628241700382423, -9.515922545197159e-05, 5.1513890204661145e-05),
  ];
  const [sun, ...planets] = bodies;
  for (const planet of planets) {
    sun.vx -= (planet.vx * planet.mass) / SOLAR_MASS;
    sun.vy -= (planet.vy * planet.mass) / SOLAR_MASS;
    sun.vz -= (planet.vz * planet.mass) / SOLAR_MASS;
  }
  for (let step = 0; step < steps; step++) {
    advance(bodies);
  }
  return energy(bodies);
}

/** @param {Body[]} bodies */
function advance(bodies) {
  for (let i = 0; i < bodies.length; i++) {
    const a = bodies[i];
    for (let j = i + 1; j < bodies.length; j++) {
      const b = bodies[j];
      const dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
      const squared = dx * dx + dy * dy + dz * dz;
      const pull = TIME_STEP / (squared * Math.sqrt(squared));
      const onA = b.mass * pull, onB = a.mass * pull;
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

/**
 * @param {Body[]} bodies
 * @returns {number}
 */
function energy(bodies) {
  let total = 0;
  for (let i = 0; i < bodies.length; i++) {
    const a = bodies[i];
    total += 0.5 * a.mass * (a.vx * a.vx + a.vy * a.vy + a.vz * a.vz);
    for (let j = i + 1; j < bodies.length; j++) {
      const b = bodies[j];
      const dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
      total -= (a.mass * b.mass) / Math.sqrt(dx * dx + dy * dy + dz * dz);
    }
  }
  return total;
}
