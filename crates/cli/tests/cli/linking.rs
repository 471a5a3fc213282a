//! How the binary is linked.

use std::io::Read;

/// The loader randomizes the address of an ELF file of type `ET_DYN`, and not that of an `ET_EXEC`.
#[test]
fn binary_is_position_independent() {
    const ET_DYN: u16 = 3;
    let mut header = [0; 18];
    std::fs::File::open(env!("CARGO_BIN_EXE_gistmill")).unwrap().read_exact(&mut header).unwrap();
    assert_eq!(&header[..4], b"\x7fELF");
    assert_eq!(u16::from_ne_bytes([header[16], header[17]]), ET_DYN);
}
