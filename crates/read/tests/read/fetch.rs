//! Web addresses, against a server on the loopback interface.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::time::Duration;

use gistmill_read::{FetchLimits, Reader};

use crate::harness::content;

/// Serves one answer to each request, holding its connection open, and returns its address.
fn serve(answers: Vec<Vec<u8>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/story", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (stream, answer) in listener.incoming().flatten().zip(answers) {
            let mut lines = BufReader::new(&stream).lines().map_while(Result::ok);
            lines.find(String::is_empty);
            (&stream).write_all(&answer).ok();
            lines.count();
        }
    });
    address
}

fn answer(head: &str, body: &[u8]) -> Vec<u8> {
    [
        format!("HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len())
            .as_bytes(),
        body,
    ]
    .concat()
}

#[test]
fn address_is_read_as_its_server_describes_it() {
    let url = serve(vec![
        answer("302 Found\r\nLocation: /moved", b""),
        answer(
            "200 OK\r\nContent-Type: text/markdown; charset=iso-8859-1",
            b"The *caf\xe9* is open.",
        ),
    ]);
    let documents = Reader::default().fetch(&url, FetchLimits::default()).unwrap();
    assert_eq!(content(&documents[0]), ["The café is open."]);
    assert_eq!(documents[0].name, Some(url));
}

#[test]
fn failed_slow_or_large_answer_is_an_error() {
    let error = |answer, time| {
        let limits = FetchLimits { time: Duration::from_millis(time), bytes: 1 << 20 };
        Reader::default().fetch(&serve(vec![answer]), limits).unwrap_err().to_string()
    };
    assert!(error(answer("404 Not Found", b"No such page."), 30_000).contains("status 404"));
    assert!(error(answer("200 OK", &vec![b'a'; 2 << 20]), 30_000).contains("larger than 1 MiB"));
    assert!(
        error(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nThe".to_vec(), 200)
            .contains("within 200ms")
    );
}
