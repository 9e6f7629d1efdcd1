-- What differs from the defaults. An empty action stands for the whole gate.
CREATE TABLE settings (
  gate      text NOT NULL,
  action    text NOT NULL,
  overrides jsonb NOT NULL,
  PRIMARY KEY (gate, action)
);
