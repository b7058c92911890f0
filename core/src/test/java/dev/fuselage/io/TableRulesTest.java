package dev.fuselage.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.NdArray;
import dev.fuselage.error.FileFormatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of {@link Csv#readTable}. In these files a tilde ends a line. */
class TableRulesTest {
  @TempDir Path folder;

  private Table read(String lines, String option) throws IOException {
    Path file = folder.resolve("t.csv");
    Files.writeString(file, lines.replace('~', '\n').replace("\\t", "\t"));
    String[] parts = option.split("=", 2);
    return Csv.readTable(
        file, option.isEmpty() ? CsvOptions.DEFAULT : CsvOptions.DEFAULT.with(parts[0], parts[1]));
  }

  private static String describe(NdArray column) {
    return column.dtype() + " " + column.format().replaceAll("[\\s\\[\\]]+", " ").strip();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v~9223372036854775807~-9223372036854775808 | int64 9223372036854775807 -9223372036854775808
          v~1~18446744073709551615~9223372036854775808 | uint64 1 18446744073709551615 9223372036854775808
          v~+000000000000000000000000012~-0          | int64 12 0
          v~"1,234"~"9,007,199,254,740,993"          | int64 1234 9007199254740993
          v~9 007 199 254 740 993~1                  | int64 9007199254740993 1
          v~9007199254740992~NA                      | float64 9.00719925e+15 nan
          v~9223372036854777856~0.5                  | float64 9.22337204e+18 5.00000000e-01
          v~100000000000000000000~-1                 | float64 1.e+20 -1.e+00
          v~1.234567890123456789e+25~1               | float64 1.23456789e+25 1.00000000e+00
          v~1.250~-7~2.125                           | float64 1.25 -7. 2.125
          v~1~""~3                                   | float64 1. nan 3.
          v~""~1~""~                                 | float64 nan 1. nan
          v,w~1,2~"",""~,~3,4                        | float64 1. nan 3.
          v,w~1,2~,""~3,4                            | float64 1. nan 3.
          w,v~a,x,~b,y,2~c,z,3                       | float64 nan 2. 3.
          v,w~1,2~3,4~,6                             | float64 1. 3. nan
          v,n~1,Alien~2,Up~3,Total Recall~4,Jaws     | int64 1 2 3 4
          v w~1 2~"" ""~3 4                          | float64 1. nan 3.
          """)
  void aColumnHoldsExactlyItsCells(String lines, String expected) throws IOException {
    assertThat(describe(read(lines, "").get("v"))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "v","w"~"wren",1,48~"owl",2,270              | v w
          "v","w"~"1",1,48~"2",2,270                   | v w
          "v" "w"~"1" 1 48~"2" 2 270                   | v w
          "w";"v"~"wren";9,5;1~"owl";410;2             | w v
          "v","w",~"wren",1,48,~"owl",2,270,           | v w
          Birds, by site~"v","w"~"a",1,48~"b",2,270    | v w
          "v"~"wren",1~"owl",2                         | v
          w\\tv~wren\\t48\\t1~owl\\t270\\t2            | w v
          kind,v~wren,small,1~owl,large,2              | kind v
          "","v"~"wren",1~"owl",2                      | v
          ,v,w~0,1,5~1,2,6                             | v w
          ,0,v~0,5,1~1,6,2                             | 0 v
          ,,,v~a,b,c,1~d,e,f,2                         | v
          `#,name,v~A1,first,1~A2,second,2`            | `# name v`
          `#id,v~#ff0000,1~#00ff00,2`                  | `#id v`
          `#v,w~1,5~2,6`                               | `#v w`
          `# made by hand, today~w,v~5,1~# note~6,2`   | w v
          `# Birds, 2024~# w,v~5,1~6,2~# end, 4`       | w v
          `# Birds~# v~1~2~# end`                      | v
          `# Birds~# w v~5 1~6 2~# the end`            | w v
          Birds~name,v~wren,1~owl,2                    | name v
          Birds, wrens and owls~name,w,v~a,5,1~b,6,2   | name w v
          Birds, wrens, owls~name,v~a,1~b,2            | name v
          Birds, 2024~,w,v~0,5,1~1,6,2                 | w v
          Site,North,,,~Year,2024,,,~a,b,c,d,v~5,5,5,5,1~6,6,6,6,2 | a b c d v
          ,Size,,Count~name,w,h,v~a,5,5,1~b,6,6,2      | name w h v
          Source,Census~land,2019,2020,v~a,5,5,1~b,6,6,2 | land 2019 2020 v
          Spectra~name,400.5,v~a,5,1~b,6,2             | name 400.5 v
          name,v~wren,1,~owl,2,                        | name v
          name,v~Total Recall,1~Heat,2                 | name v
          n,v~a,1~Total,"2"                            | n v
          op,v~sum,1~max,2                             | op v
          sex,v~Total,1~Total,2                        | sex v
          """)
  void theHeaderIsFoundAndEveryRowKept(String lines, String names) throws IOException {
    Table table = read(lines, "");
    assertThat(table.names()).containsExactly(names.split(" "));
    assertThat(describe(table.get("v"))).isEqualTo("int64 1 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `#,name,city,v~A1,first,north,~A2,second,south,40`
          `#id,name,v~A1,first,~A2,second,40`
          `# id,name,v~A1,first,~A2,second,40`
          `#,v~a,b~c,d`
          ,name,v~A1,first,north~A2,second,south
          ,name,v~A1,first,unknown~A2,second,40
          ,name,,v~A1,first,x,~A2,second,y,40
          "name","v"~"A1","first",NA~"A2","second",40
          "name","v"~"A1","first","north"~"A2","second","south"
          """)
  void aFirstRowOfTextDoesNotReplaceTheHeader(String lines) throws IOException {
    Table table = read(lines, "");
    assertThat(table.names()).endsWith("v");
    assertThat(table.rowCount()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          v,w~9007199254740993,1~,2         | '9007199254740993' at line 2  | filling_values=-1 | int64 9007199254740993 -1
          v~nan~18446744073709551615         | '18446744073709551615' at line 3 | filling_values=0 | uint64 0 18446744073709551615
          v~0.5~-9007199254740993           | '-9007199254740993' at line 3 | dtype=float64 | float64 5.00000000e-01 -9.00719925e+15
          v~9007199254740993~1.250          | '1.250' at line 3             | dtype=float64 | float64 9.00719925e+15 1.25000000e+00
          v~9007199254740993.0              | '9007199254740993.0' at line 2 | dtype=float64 | float64 9.00719925e+15
          v~-1~18446744073709551615         | '18446744073709551615' at line 3 | dtype=float64 | float64 -1.00000000e+00 1.84467441e+19
          v~18446744073709551615~-1         | '-1' at line 3                | dtype=float64 | float64 1.84467441e+19 -1.00000000e+00
          v~18446744073709551617            | '18446744073709551617' at line 2 | dtype=float64 | float64 1.84467441e+19
          v~-9223372036854775809            | '-9223372036854775809' at line 2 | dtype=float64 | float64 -9.22337204e+18
          v,w~1,5,7~2,6,8                   | line 2 has 3 cells            | row_names=true | int64 5 6
          v,w~wren,9,5~owl,18,5             | 'wren'                        | row_names=true | int64 9 18
          v,w~wren,9.5,ok~owl,18.5,ill      | the name that it lacks        | row_names=true | float64 9.5 18.5
          v,w~wren,9.5,~owl,18.5,7          | the name that it lacks        | row_names=true | float64 9.5 18.5
          a,b~v,1.5,2,3~7,4,5,6             | line 2 has '1.5'              | header_line=2 | int64 7
          n,v~a,1~b,3~Total,4               | line 4, 'Total'               | totals=total  | int64 1 3
          n,v~a,1~b,3~Total,4               | line 4, 'Total'               | totals=       | int64 1 3 4
          n,v~a,1~b,3~Total,4               | line 4, 'Total'               | max_rows=3    | int64 1 3 4
          n,v~a,1~b,3~TOTAL:,5~Source: x,   | line 4, 'TOTAL:'              | max_rows=2    | int64 1 3
          n,v~Total (est.),9~a,1~b,3        | line 2, 'Total (est.)'        | totals=Total  | int64 1 3
          n,v~All regions,4~a,1~b,3         | line 2, 'All regions'         | totals=All    | int64 1 3
          n,v~a,1~Subtotal,1~b,3~Total,4    | line 3, 'Subtotal'            | totals=Subtotal,Total | int64 1 3
          n,v~a,1~b,3~N Total,4~c,2~S Total,2 | line 4, 'N Total'           | totals=Total  | int64 1 3 2
          v,w~2019,1~2020,3~Grand Total,4   | line 4, 'Grand Total'         | totals=Total  | int64 2019 2020
          r,n,v~N,a,1~N,b,3~N,Total,4       | line 4, 'Total'               | totals=Total  | int64 1 3
          n;v~a;1,5~b;3~Gesamt;4,5          | line 4, 'Gesamt'              | totals=Gesamt | float64 1.5 3.
          n,v~a,"1"~Total,"1"               | line 3, 'Total'               | totals=Total  | int64 1
          n,v~"a","1"~"Total","1"           | line 3, 'Total'               | totals=Total  | int64 1
          n,v~a,999~Total,"1,000"           | line 3, 'Total'               | totals=Total  | int64 999
          n,v~a,1~Sum,2                     | line 3, 'Sum'                 | totals=Sum    | int64 1
          r,n,v~N,a,1~N,Total,1~S,a,2~S,b,3~S,Total,5 | line 6, 'Total'     | totals=Total  | int64 1 2 3
          y,v~2019,1~2020,3~2021,5~,9       | line 5 has no label           | max_rows=3    | int64 1 3 5
          n,v,mean~a,1,2~b,3,2~c,5,2~,9,2   | line 5 has no label           | max_rows=3    | int64 1 3 5
          n,v~a,1~b,3~,4~Source: x,         | line 4 has no label           | max_rows=2    | int64 1 3
          """)
  void aRefusalNamesThePlaceAndTheOptionThatSettlesIt(
      String lines, String place, String option, String settled) throws IOException {
    assertThatThrownBy(() -> read(lines, "").get("v"))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll(place, option.substring(0, option.indexOf('=')));
    assertThat(describe(read(lines, option).get("v"))).isEqualTo(settled);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2019,2020~1,5~2,6        | 1
          Counts~~2019,2020,2021~1,5,7~2,6,8 | 3
          "2019","2020"~"1","5"~"2","6" | 1
          2019,NA~1,5~2,6          | 1
          """)
  void namesThatAreNumbersNeedTheirLineStated(String lines, int line) throws IOException {
    assertThatThrownBy(() -> read(lines, "")).hasMessageContaining("header_line");
    assertThat(describe(read(lines, "header_line=" + line).get("2019"))).isEqualTo("int64 1 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v~9,5~18,25      | float64 9.5 18.25
          v~1,234~12,345.5 | float64 1234. 12345.5
          """)
  void commasInALoneColumnAreNotTakenForRowNames(String lines, String expected) throws IOException {
    assertThat(describe(read(lines, "").get("v"))).isEqualTo(expected);
  }
}
