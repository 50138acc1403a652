//! Sweeps on a real Slurm and on a full disk. Both need root, for namespaces of their own.

use super::{LEDGER, Sweep};
use crate::support::{in_repository, run};
use assert_cmd::Command;

const CERTAMEN: &str = env!("CARGO_BIN_EXE_certamen");

#[test]
#[ignore = "needs Slurm and root"]
fn slurm_gives_the_statements_of_a_local_run() {
    let plans =
        || [Sweep::of_ledger(LEDGER, "4"), Sweep::of(&["5,7,8", "--depth", "1", "--width", "8"])];
    let sweeps = plans();
    // The cluster's arrays hold four tasks, so each task has to take several shards. The first
    // array is cancelled before it starts, as if its nodes were lost.
    let script = r#"
        run() { "$0" sweep run "$@" --slurm --partition main --time 5 --mem 200M --concurrency 3; }
        "$0" sweep run "$1" --slurm --partition absent && exit 1
        run "$1" --sbatch=--hold --time-limit 1 && exit 1
        test "$(squeue --noheader --array | wc -l)" = 4
        scancel --name certamen
        run "$1"
        run "$2"
        scontrol show job | grep -o ' NodeList=node[12]' | sort -u"#;
    let mut cluster = Command::new(in_repository(".ci/with-slurm"));
    cluster.args(["sh", "-ec", script, CERTAMEN, &sweeps[0].folder, &sweeps[1].folder]);
    let said = run(cluster.timeout(std::time::Duration::from_secs(400))).exits(0);
    said.says("nvalid partition").says("goes on").says("NodeList=node1").says("NodeList=node2");
    for (slurm, local) in sweeps.iter().zip(plans()) {
        slurm.command("merge", &[]).exits(0);
        assert_eq!(slurm.statements(), local.run().statements());
    }
}

#[test]
#[ignore = "needs Slurm and root"]
fn a_worker_stops_within_its_memory_and_saves_its_work() {
    let whole = |position| Sweep::of(&[position, "--depth", "0", "--max-depth", "0"]);
    let (hungry, cancelled) = (whole("16,21,156"), whole("17,19,400"));
    // Slurm writes the same kind of line when it ends a job for its time or its memory.
    let script = r#"
        "$0" sweep run "$1" --slurm --mem 40M
        (until [ -d "$2/.work/0/checkpoint" ]; do sleep 0.2; done; scancel --name certamen) &
        "$0" sweep run "$2" --slurm --attempts 1 || cat "$2"/slurm/*_0.log"#;
    let mut cluster = Command::new(in_repository(".ci/with-slurm"));
    cluster.args(["sh", "-ec", script, CERTAMEN, &hungry.folder, &cancelled.folder]);
    let said = run(cluster.timeout(std::time::Duration::from_secs(400))).exits(0);
    said.says("1 stopped at a limit").says("CANCELLED AT").says("the work is saved");
    let journal = std::fs::read_to_string(hungry.path("results/0/journal.jsonl")).unwrap();
    assert!(journal.contains("memory limit") && journal.contains("30.00 MiB"), "{journal}");
    let table = hungry.path("results/0/checkpoint/searches.state").metadata().unwrap();
    assert!(table.len() > 1 << 20, "{} bytes", table.len());
}

#[test]
#[ignore = "needs root"]
fn a_full_disk_is_an_error_and_loses_nothing() {
    let sweep = Sweep::of_ledger(LEDGER, "4");
    let script = r#"
        mkdir "$2" && mount -t tmpfs -o size=100k tmpfs "$2" && cp -r "$1" "$2/sweep"
        "$0" sweep run "$2/sweep" --threads 1 || echo "status $?"
        before=$(cd "$2/sweep/results" && ls -i ./*/journal.jsonl)
        mount -o remount,size=10m "$2"
        "$0" sweep run "$2/sweep"
        (cd "$2/sweep/results" && ls -i $(echo "$before" | awk '{ print $2 }')) | grep -qxF "$before"
        "$0" sweep merge "$2/sweep""#;
    let mut command = Command::new("unshare");
    command.args(["--mount", "sh", "-ec", script, CERTAMEN, &sweep.folder]);
    let said = run(command.arg(sweep.scratch.path("disk"))).exits(0);
    said.says("No space left on device").says("status 2").says("bounded");
}
