//! Linear filters, by the trapezoidal rule: stable at any step, and with their gain at rest exact.

/// ω/(s + ω), or without the ω above the line an integrator that leaks.
#[derive(Clone, Copy, Debug, Default)]
pub struct First {
    /// The input, through 1/(s + ω).
    pub integral: f64,
    input: f64,
}

impl First {
    /// Gives the high-pass, s/(s + ω). With an `omega` of 0 that is the input.
    pub fn step(&mut self, input: f64, omega: f64, dt: f64) -> f64 {
        let half = 0.5 * dt;
        self.integral = (self.integral * (1.0 - half * omega) + half * (input + self.input)) / (1.0 + half * omega);
        self.input = input;
        input - omega * self.integral
    }
}

/// x'' + 2ζωx' + ω²x = input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Second {
    /// The input through 1/(s² + 2ζωs + ω²), which is its high-pass integrated twice.
    pub position: f64,
    /// The same high-pass, integrated once.
    pub velocity: f64,
    input: f64,
}

impl Second {
    /// Gives the low-pass, ω²x.
    pub fn step(&mut self, input: f64, omega: f64, damping: f64, dt: f64) -> f64 {
        let (half, stiffness) = (0.5 * dt, omega * omega);
        let drag = half * (2.0 * damping * omega + half * stiffness);
        let push = half * (input + self.input) - dt * stiffness * self.position;
        let velocity = (self.velocity * (1.0 - drag) + push) / (1.0 + drag);
        self.position += half * (velocity + self.velocity);
        (self.velocity, self.input) = (velocity, input);
        stiffness * self.position
    }
}
