package dev.xstats.text;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "db.password",
        "PGPASSWORD",
        "dbPwd",
        "client_secret",
        "API token",
        "authtoken",
        "key",
        "apiKey",
        "APIKey",
        "AWS_SECRET_ACCESS_KEY",
        "key2",
        "credentials",
        "trustStorePassword"
      })
  void aSecretNameHidesItsValue(String name) {
    assertThat(Secrets.maskValue(name, "x")).isEqualTo("***");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "keys",
        "keyCount",
        "KEY_SIZE",
        "monkey",
        "tokenizer",
        "max-tokens",
        "passes",
        "author",
        "password-file",
        "",
        "-",
        "42"
      })
  void aHarmlessNameDoesNot(String name) {
    assertThat(Secrets.maskValue(name, "x")).isEqualTo("x");
  }

  /** A bar parts the arguments. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          --db.password=a b&c;d|in => --db.password=*** in
          --token|-a b|in => --token *** in
          --token a b|-v => --token *** -v
          --ask-password|--verbose|--key => --ask-password --verbose --key
          -Dkey=a|-Dkeys=1|pwd=b|password= => -Dkey=*** -Dkeys=1 pwd=*** password=
          key|value|--keys|1000 => key value --keys 1000
          --opts=-Xmx1g -Dsecret=a => --opts=-Xmx1g -Dsecret=***
          -H|Authorization: Bearer a => -H Authorization: ***
          --json={"user":"u","password" : "a"} => --json={"user":"u","password" : ***
          [--password, a] => [--password, ***
          --url=https://u:a@b@host/x => --url=https://***@host/x
          amqp://u:a/b@host => amqp://***@host
          http://host:80/?mail=a@b => http://host:80/?mail=a@b
          https://host/?a=1&access_token=b&c=2 => https://host/?a=1&access_token=***&c=2
          jdbc:sqlserver://host;password=a;user=u => jdbc:sqlserver://host;password=***;user=u
          jdbc:sqlserver://host;password={a;b} => jdbc:sqlserver://host;password=***
          jdbc:oracle:thin:u/a@host:1521:db => jdbc:oracle:thin:***@host:1521:db
          jdbc:oracle:thin:@host|jdbc:oracle: => jdbc:oracle:thin:@host jdbc:oracle:
          """)
  void onlyTheSecretsOfACommandAreMasked(String arguments, String shown) {
    assertThat(Secrets.maskArguments(List.of(arguments.split("\\|", -1)))).isEqualTo(shown);
  }
}
