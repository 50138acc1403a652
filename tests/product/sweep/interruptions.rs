//! A run may be killed, or doubled, at any moment.

use super::{LEDGER, Sweep};
use quickcheck::Gen;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

fn start(sweep: &Sweep) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_certamen"));
    command.args(["sweep", "run", &sweep.folder, "--threads", "2"]).stdout(Stdio::null());
    command.process_group(0).spawn().unwrap()
}

/// Each finished shard, with the time at which its journal was written.
fn finished(sweep: &Sweep) -> Vec<(std::ffi::OsString, SystemTime)> {
    let shards = std::fs::read_dir(sweep.path("results")).into_iter().flatten().map(Result::unwrap);
    let written =
        |shard: &std::fs::DirEntry| shard.path().join("journal.jsonl").metadata().unwrap();
    shards.map(|shard| (shard.file_name(), written(&shard).modified().unwrap())).collect()
}

#[test]
fn twenty_kills_lose_nothing() {
    let ledger = LEDGER.replace("4, x", "4, 6, x, x + 2").replace("83", "1203");
    let ledger = ledger.replace("% 2", "% 4").replace("\"N\"", "\"P\"");
    let (sweep, mut random) = (Sweep::of_ledger(&ledger, "3"), Gen::from_size_and_seed(1, 8));
    let (mut before, mut cut_short) = (Vec::new(), 0);
    for kill in 0..20 {
        let mut run = start(&sweep);
        // The moment is counted from the first progress, so that it falls inside the work.
        while finished(&sweep).len() == before.len() && run.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
        std::thread::sleep(Duration::from_micros(
            *random.choose(&[0, 90, 400, 900, 1700]).unwrap(),
        ));
        // Every other time the workers are left to notice that their run has gone.
        if let Some(group) =
            rustix::process::Pid::from_raw(run.id() as i32).filter(|_| kill % 2 == 0)
        {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        let _ = run.kill();
        cut_short += usize::from(!run.wait().unwrap().success());
        let after = finished(&sweep);
        assert!(before.iter().all(|shard| after.contains(shard)), "a shard was lost or redone");
        before = after;
    }
    assert!(cut_short > 0);
    let sweep = sweep.run();
    sweep.command("merge", &[]).exits(0);
    assert_eq!(sweep.statements(), Sweep::of_ledger(&ledger, "300").run().statements());
}

#[test]
fn what_a_killed_worker_left_is_not_taken_as_whole() {
    let sweep = Sweep::of_ledger(LEDGER, "8");
    std::fs::create_dir_all(sweep.path(".work/0")).unwrap();
    std::fs::write(sweep.path(".work/0/0-0.cert"), "CERTA").unwrap();
    std::fs::write(sweep.path(".work/0/0-1.cert"), "CERTA").unwrap();
    let torn = r#"{"shard":0,"task":0,"certificates":2,"undecided":null,"seconds":0.1}"#;
    std::fs::write(sweep.path(".work/0/journal.jsonl"), torn).unwrap();
    sweep.run().command("merge", &[]).exits(0);
}

#[test]
fn two_runs_on_one_folder_do_no_harm() {
    let sweep = Sweep::of(&["7,9,19", "--depth", "2"]);
    for mut run in [start(&sweep), start(&sweep)] {
        assert!(run.wait().unwrap().success());
    }
    sweep.command("merge", &[]).exits(0).says("is a P-position");
    assert_eq!(sweep.statements(), Sweep::of(&["7,9,19", "--depth", "2"]).run().statements());
}
