// Ends a batch: records in the ledger that its jobs took effect, if they did, and that it ran.

struct Job {
    header: Header,
    token: u32,
    // What the host copies into the ledger before the batch.
    batch: u32,
}

@group(0) @binding(5) var<storage, read_write> open_ledger: Ledger;

@compute @workgroup_size(1)
fn main() {
    if is_due(open_ledger) {
        open_ledger.applied = job.header.number;
    }
    open_ledger.token = job.token;
}
