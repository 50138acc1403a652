//! Chains of lemmas, for the tests and the benchmark of the order of checking.

use certamen::checker::{Certificate, Proof, Statement, sylver};

/// True certificates, each citing the one before: {p} is P for the primes p from 5 up.
pub fn chain(length: usize) -> Vec<Vec<u8>> {
    let primes = (5u32..).filter(|n| (2..=n.isqrt()).all(|divisor| n % divisor != 0));
    let mut before = None;
    let link = |prime| {
        let claims = vec![sylver::Claim::P(vec![prime])];
        let statement = Statement::Sylver(sylver::Statement { claims });
        let imports = Vec::from_iter(before.replace(statement.digest().unwrap()));
        let sections = vec![sylver::Section::Prime(prime)];
        let proof = Proof::Sylver(sylver::Proof { imports, sections });
        Certificate { statement, proof }.to_bytes().unwrap()
    };
    primes.take(length).map(link).collect()
}
