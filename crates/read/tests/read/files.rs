//! Making binary files. The command's tests use this too.

use std::io::{Cursor, Write};

pub fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        let options = zip::write::SimpleFileOptions::default();
        // OpenDocument and EPUB keep their media type uncompressed, as a signature.
        let stored = options.compression_method(zip::CompressionMethod::Stored);
        archive.start_file(*name, if *name == "mimetype" { stored } else { options }).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each page has one stream, with these keys. A page can draw the first page's stream as the form `X`.
pub fn pdf(pages: &[impl AsRef<[u8]>], stream_keys: &str, trailer_keys: &str) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 3 + 2 * page)).collect();
    let mut objects = vec![
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 612 792]>>", pages.len())
            .into_bytes(),
    ];
    for page in pages.iter().map(AsRef::as_ref) {
        let font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>/XObject<</X 4 0 R>>>>";
        objects.push(
            format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R{font}>>", objects.len() + 2)
                .into_bytes(),
        );
        objects.push(
            [
                format!("<</Length {}{stream_keys}>>stream\n", page.len()).as_bytes(),
                page,
                b"\nendstream",
            ]
            .concat(),
        );
    }
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), String::from("0000000000 65535 f \n"));
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (objects.len() + 1, file.len());
    write!(file, "xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R{trailer_keys}>>\nstartxref\n{start}\n%%EOF\n").unwrap();
    file
}
