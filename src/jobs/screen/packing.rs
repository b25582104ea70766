//! Shares out blocks of known height among columns, as evenly as they allow. No block is split.

/// Positions of blocks, column by column.
pub type Packing = Vec<Vec<usize>>;

fn depth(column: &[usize], heights: &[f64]) -> f64 {
    column.iter().map(|block| heights[*block]).sum()
}

/// Keeps their order. None if a column would be deeper than `room`.
pub fn in_order(heights: &[f64], columns: usize, room: f64) -> Option<Packing> {
    // The least sum of squared depths for each number of blocks placed, and the cuts that give it.
    let mut best: Vec<Option<(f64, Vec<usize>)>> = vec![None; heights.len() + 1];
    best[0] = Some((0.0, vec![0]));
    for _ in 0..columns {
        let extend = |end: usize| {
            let starts = (0..=end)
                .rev()
                .map(|start| (start, heights[start..end].iter().sum::<f64>()))
                .take_while(|(_, depth)| *depth <= room);
            let ways = starts
                .filter_map(|(start, depth)| best[start].as_ref().map(|(cost, cuts)| (cost + depth * depth, cuts)));

            ways.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(cost, cuts)| (cost, [cuts, &[end][..]].concat()))
        };
        best = (0..=heights.len()).map(extend).collect();
    }
    let (_, cuts) = best.pop()??;
    let mut packing: Packing = cuts.windows(2).map(|cut| (cut[0]..cut[1]).collect()).collect();
    packing.sort_by_key(Vec::is_empty);
    Some(packing)
}

/// May put a block in any column, though each column keeps the order of its own.
pub fn freely(heights: &[f64], columns: usize, room: f64) -> Option<Packing> {
    let mut tallest_first: Vec<usize> = (0..heights.len()).collect();
    tallest_first.sort_by(|a, b| heights[*b].total_cmp(&heights[*a]));
    let mut packing: Packing = vec![Vec::new(); columns];
    for block in tallest_first {
        packing.iter_mut().min_by(|a, b| depth(a, heights).total_cmp(&depth(b, heights)))?.push(block);
    }
    while let Some((deep, shallow, given, taken)) = better_exchange(&packing, heights) {
        let given = packing[deep].swap_remove(given);
        let taken = taken.map(|at| packing[shallow].swap_remove(at));
        packing[shallow].push(given);
        packing[deep].extend(taken);
    }
    packing.iter_mut().for_each(|column| column.sort_unstable());
    packing.sort_by_key(|column| column.first().copied().unwrap_or(usize::MAX));
    packing.iter().all(|column| depth(column, heights) <= room).then_some(packing)
}

/// A block to move from one column to another, perhaps in exchange for one, that brings the two closer.
fn better_exchange(packing: &Packing, heights: &[f64]) -> Option<(usize, usize, usize, Option<usize>)> {
    let pairs = (0..packing.len()).flat_map(|deep| (0..packing.len()).map(move |shallow| (deep, shallow)));
    pairs.into_iter().find_map(|(deep, shallow)| {
        let gap = depth(&packing[deep], heights) - depth(&packing[shallow], heights);
        let takes = || (0..packing[shallow].len()).map(Some).chain([None]);
        let exchanges = (0..packing[deep].len()).flat_map(|given| takes().map(move |taken| (given, taken)));
        let moved = |(given, taken): &(usize, Option<usize>)| {
            heights[packing[deep][*given]] - taken.map_or(0.0, |at| heights[packing[shallow][at]])
        };
        exchanges
            .into_iter()
            .find(|it| moved(it) > 0.01 && moved(it) < gap - 0.01)
            .map(|(given, taken)| (deep, shallow, given, taken))
    })
}
