//! The arithmetic that sheets and the GM's grids share.

/// A mileway is taken to be this many minutes, by a house rule.
const MILEWAY: i32 = 20;

/// Every quotient is rounded to the nearest, halves up.
pub fn over(number: i32, divisor: i32) -> i32 {
    (2 * number + divisor).div_euclid(2 * divisor)
}

/// 1, 3, 6, 10 …
pub fn progressive(steps: i32) -> i32 {
    steps * (steps + 1) / 2
}

pub fn leap_dv(feet: i32) -> i32 {
    progressive((feet - 2).max(0) / 2)
}

pub fn swim_speed(base: i32, agl: i32, sl: i32) -> i32 {
    base + over(sl, 2).min(agl)
}

/// On the tactical scale, for a speed in yards a minute.
pub fn pulse_move(speed: i32) -> String {
    match (speed + 2) / 4 {
        mm if mm < 10 => format!("{mm}\u{a0}mm"),
        mm => format!("{}\u{a0}cm", f64::from(mm) / 10.0),
    }
}

pub fn handwriting_dv(crd: i32) -> i32 {
    (12 - crd).max(0)
}

/// What is added to the rating of a piece of news.
pub fn news_dv(miles: i32, years: i32) -> i32 {
    over(miles, 10) + over((years - 50).max(0), 10)
}

/// The time to gather one meal, or so many quarters of one, for a total that is read in mileways.
pub fn foraging_time(total: i32, quarters: i32) -> String {
    let minutes = MILEWAY * over(total * quarters, 4).max(1);
    format!("{}:{:02}", minutes / 60, minutes % 60)
}
