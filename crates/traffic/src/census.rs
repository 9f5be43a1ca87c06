//! Who is on each lane or on the way to it. It is made anew for each step, so it stays out of snapshots.

use skidpad_road::LaneId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// The lane is in its plan.
    #[default]
    Own,
    /// It is changing out of the lane.
    Leaving,
    /// It asks to be let in.
    Begging,
    /// An outsider that is on the lane, or may come to it.
    Outsider,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    /// Along the lane; negative before it gets there, m.
    pub front: f64,
    pub length: f64,
    pub speed: f64,
    /// Among the vehicles, or the outsiders.
    pub who: usize,
    pub role: Role,
}

impl Entry {
    pub fn rear(&self) -> f64 {
        self.front - self.length
    }

    pub fn is(&self, vehicle: usize) -> bool {
        self.who == vehicle && self.role != Role::Outsider
    }
}

#[derive(Debug, Default)]
pub(crate) struct Census {
    unsorted: Vec<(LaneId, Entry)>,
    /// By lane, and then by rising front.
    entries: Vec<Entry>,
    /// For each lane, where its entries start and how many there are.
    slots: Vec<[u32; 2]>,
    used: Vec<LaneId>,
    /// Where vehicles of a girth stop on a lane for an outsider on foot.
    pub halts: Vec<(LaneId, usize, f64)>,
    /// The walkers, by rising x.
    pub walkers: Vec<(f64, usize)>,
}

impl Clone for Census {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Census {
    pub fn clear(&mut self, lanes: usize) {
        self.slots.resize(lanes, [0; 2]);
        self.used.drain(..).for_each(|lane| self.slots[lane.0] = [0; 2]);
        self.unsorted.clear();
        self.halts.clear();
        self.walkers.clear();
    }

    #[inline]
    pub fn add(&mut self, lane: LaneId, entry: Entry) {
        if self.slots[lane.0][1] == 0 {
            self.used.push(lane);
        }
        self.slots[lane.0][1] += 1;
        self.unsorted.push((lane, entry));
    }

    pub fn sort(&mut self) {
        let mut end = 0;
        for lane in &self.used {
            end += self.slots[lane.0][1];
            self.slots[lane.0][0] = end;
        }
        self.entries.resize(self.unsorted.len(), Entry::default());
        for &(lane, entry) in &self.unsorted {
            self.slots[lane.0][0] -= 1;
            self.entries[self.slots[lane.0][0] as usize] = entry;
        }
        // No two compare as equal, so that every platform's sort gives the same order.
        for lane in &self.used {
            let [start, count] = self.slots[lane.0].map(|it| it as usize);
            self.entries[start..start + count]
                .sort_unstable_by(|a, b| a.front.total_cmp(&b.front).then((a.role, a.who).cmp(&(b.role, b.who))));
        }
        self.walkers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    }

    #[inline]
    pub fn on(&self, lane: LaneId) -> &[Entry] {
        let [start, count] = self.slots.get(lane.0).map_or([0; 2], |it| it.map(|it| it as usize));
        &self.entries[start..start + count]
    }

    /// Those whose fronts are at or behind a point, and those ahead of it.
    #[inline]
    pub fn around(&self, lane: LaneId, along: f64) -> (&[Entry], &[Entry]) {
        let entries = self.on(lane);
        entries.split_at(entries.partition_point(|it| it.front <= along))
    }
}
