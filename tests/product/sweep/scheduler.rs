//! What `run --slurm` makes of Slurm's answers, with scripts in the place of its commands.

use super::{LEDGER, Sweep};
use crate::support::run;
use assert_cmd::Command;
use std::os::unix::fs::PermissionsExt;

const CERTAMEN: &str = env!("CARGO_BIN_EXE_certamen");

/// Runs a sweep of one shard, and returns the number of arrays that were submitted. The scripts
/// may call `work`, which does the shard.
fn submissions(sbatch: &str, squeue: &str) -> usize {
    let sweep = Sweep::of_ledger(LEDGER, "40");
    let sbatch = format!("echo >>\"$HOME/submitted\"\n{sbatch}");
    let work = "cd \"$SWEEP/slurm\" && SLURM_ARRAY_TASK_ID=0 sh array.sh";
    for (name, script) in
        [("sbatch", &*sbatch), ("squeue", squeue), ("scontrol", ""), ("work", work)]
    {
        let path = sweep.scratch.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut command = Command::new(CERTAMEN);
    command.env("PATH", format!("{}:/usr/bin:/bin", sweep.scratch.path("bin")));
    command.env("HOME", sweep.scratch.path("")).env("SWEEP", &sweep.folder);
    command.env("SQUEUE_STATES", "failed");
    run(command.args(["sweep", "run", &sweep.folder, "--slurm", "--attempts", "1"])).exits(0);
    std::fs::read(sweep.scratch.path("submitted")).unwrap().len()
}

#[test]
fn a_job_is_looked_for_on_the_cluster_that_took_it() {
    let squeue = r#"
        case "$*" in *" 42 --clusters=far") ;; *) echo "Invalid job id specified" >&2; exit 1 ;; esac
        echo "CLUSTER: far"
        [ -n "$SQUEUE_STATES" ] || [ -d "$SWEEP/results/0" ] || { echo 42_0; work; }"#;
    assert_eq!(submissions("echo '42;far'", squeue), 1);
}

#[test]
fn results_that_show_late_are_waited_for() {
    assert_eq!(submissions("(sleep 1; work) >/dev/null 2>&1 &\necho 42", ""), 1);
}

#[test]
fn a_job_keeps_within_the_memory_that_slurm_has_granted() {
    let per_core = [("SLURM_MEM_PER_CPU", "200"), ("SLURM_CPUS_ON_NODE", "2")];
    for grant in [&[("SLURM_MEM_PER_NODE", "400")][..], &per_core] {
        let mut command = Command::new(CERTAMEN);
        command.envs(grant.iter().copied()).args(["sylver", "pairs", "--up-to", "20001"]);
        run(&mut command).exits(3).says("the memory limit is 300.00 MiB");
    }
}
