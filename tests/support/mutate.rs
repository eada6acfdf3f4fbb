//! Seeded damage to a file.

/// Cuts, overwrites or removes bytes, in one to three places.
pub fn mutate(random: &mut fastrand::Rng, bytes: &mut Vec<u8>) {
    const EDGES: [i32; 8] = [0, 1, -1, 2, i32::MAX, i32::MIN, 0x1_0000, -2];
    for _ in 0..random.usize(1..=3) {
        let at = random.usize(..bytes.len().max(1));
        let end = |length: usize| bytes.len().min(at + length);
        match (random.u8(..6), end(4), end(random.usize(1..64))) {
            (0, ..) => bytes.truncate(at),
            (1, end, _) => drop(bytes.splice(at..end, EDGES[random.usize(..EDGES.len())].to_le_bytes())),
            (2, _, end) => bytes[at..end].fill(0),
            (3, _, end) => drop(bytes.drain(at..end)),
            (4, _, end) => random.fill(&mut bytes[at..end]),
            _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << random.u8(..8)),
        }
    }
}
