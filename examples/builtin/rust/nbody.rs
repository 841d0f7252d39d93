use std::array::from_fn;
use std::f64::consts::PI;

const SOLAR_MASS: f64 = 4.0 * PI * PI;
const DAYS_PER_YEAR: f64 = 365.24;
const TIME_STEP: f64 = 0.01;

type Vector = [f64; 3];

struct Body {
    position: Vector,
    velocity: Vector,
    mass: f64,
}

/// Takes astronomical units, days and solar masses.
fn body(position: Vector, velocity: Vector, mass: f64) -> Body {
    Body { position, velocity: velocity.map(|v| v * DAYS_PER_YEAR), mass: mass * SOLAR_MASS }
}

/// Moves the Sun and the four outer planets, and returns their energy.
pub fn n_body(steps: usize) -> f64 {
    let mut bodies = vec![
        body([0.0; 3], [0.0; 3], 1.0),
        body(
            [4.841431442464721, -1.1603200440274284, -0.10362204447112311],
            [0.001660076642744037, 0.007699011184197404, -6.90460016972063e-05],
            0.0009547919384243266,
        ),
        body(
            [8.34336671824458, 4.124798564124305, -0.4035234171143214],
            [-0.002767425107268624, 0.004998528012349172, 2.3041729757376393e-05],
            0.0002858859806661308,
        ),
        body(
            [12.894369562139131, -15.111151401698631, -0.22330757889265573],
            [0.002964601375647616, 0.0023784717395948095, -2.9658956854023756e-05],
            4.366244043351563e-05,
        ),
        body(
            [15.379697114850917, -25.919314609987964, 0.17925877295037118],
            [0.0026806777249038932, 0.001628241700382423, -9.515922545197159e-05],
            5.1513890204661145e-05,
        ),
    ];
    bodies[0].velocity = from_fn(|k| -bodies.iter().map(|b| b.velocity[k] * b.mass / SOLAR_MASS).sum::<f64>());
    for _ in 0..steps {
        advance(&mut bodies);
    }
    energy(&bodies)
}

fn squared([x, y, z]: Vector) -> f64 {
    x * x + y * y + z * z
}

fn between(a: &Body, b: &Body) -> Vector {
    from_fn(|k| a.position[k] - b.position[k])
}

fn advance(mut bodies: &mut [Body]) {
    while let [a, others @ ..] = bodies {
        for b in others.iter_mut() {
            let distance = between(a, b);
            let pull = TIME_STEP / (squared(distance) * squared(distance).sqrt());
            let (on_a, on_b) = (b.mass * pull, a.mass * pull);
            a.velocity = from_fn(|k| a.velocity[k] - distance[k] * on_a);
            b.velocity = from_fn(|k| b.velocity[k] + distance[k] * on_b);
        }
        a.position = from_fn(|k| a.position[k] + TIME_STEP * a.velocity[k]);
        bodies = others;
    }
}

fn energy(bodies: &[Body]) -> f64 {
    let mut total = 0.0;
    for (i, a) in bodies.iter().enumerate() {
        total += 0.5 * a.mass * squared(a.velocity);
        for b in &bodies[i + 1..] {
            total -= a.mass * b.mass / squared(between(a, b)).sqrt();
        }
    }
    total
}
